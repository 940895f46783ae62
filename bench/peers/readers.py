"""Times Open3D's PLY reader and OpenCV's image-to-outline path."""
import json
import statistics
import sys
import time

import cv2
import open3d

cv2.setNumThreads(1)


def median_ms(work):
    times = []
    for _ in range(3):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def outlines(paths):
    for path in paths:
        cv2.findContours(cv2.imread(path, cv2.IMREAD_GRAYSCALE), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_NONE)


job = json.load(sys.stdin)
print(json.dumps({
    "clouds": [median_ms(lambda: open3d.io.read_point_cloud(path)) for path in job["clouds"]],
    "images": median_ms(lambda: outlines(job["images"])),
}))
