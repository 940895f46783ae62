"""Open3D on 5 mm voxels: FPFH, RANSAC and ICP from any pose, or ICP alone from the identity."""

import json
import sys
import time

import numpy as np
import open3d as o3d

reg = o3d.pipelines.registration
VOXEL = 0.005


def within(voxels, most):
    return o3d.geometry.KDTreeSearchParamHybrid(radius=voxels * VOXEL, max_nn=most)


def prepared(cloud):
    sample = cloud.voxel_down_sample(VOXEL)
    sample.estimate_normals(within(2, 30))
    return sample


def refined(moving, fixed, pose, *reaches):
    for reach in reaches:
        plane = reg.TransformationEstimationPointToPlane()
        pose = reg.registration_icp(moving, fixed, reach * VOXEL, pose, plane).transformation
    return pose


def from_any_pose(moving, fixed):
    moving, fixed = prepared(moving), prepared(fixed)
    features = [reg.compute_fpfh_feature(cloud, within(5, 100)) for cloud in (moving, fixed)]
    checks = [
        reg.CorrespondenceCheckerBasedOnEdgeLength(0.9),
        reg.CorrespondenceCheckerBasedOnDistance(1.5 * VOXEL),
    ]
    rough = reg.registration_ransac_based_on_feature_matching(
        moving, fixed, *features, True, 1.5 * VOXEL,
        reg.TransformationEstimationPointToPoint(False), 3, checks,
        reg.RANSACConvergenceCriteria(100000, 0.999),
    )
    return refined(moving, fixed, rough.transformation, 1)


def from_identity(moving, fixed):
    return refined(moving.voxel_down_sample(VOXEL), prepared(fixed), np.eye(4), 4, 1)


job = json.load(sys.stdin)
o3d.utility.random.seed(1)
clouds = {path: o3d.io.read_point_cloud(path) for pair in job["pairs"] for path in pair}
align = from_identity if job["local"] else from_any_pose
results = []
for moving, fixed in job["pairs"]:
    start = time.perf_counter()
    matrix = align(clouds[moving], clouds[fixed])
    results.append({"ms": 1000 * (time.perf_counter() - start), "matrix": matrix.tolist()})
print(json.dumps(results))
