"""OpenCV's shape context distance, with its default settings, from some outlines to all."""

import json
import sys
import time

import cv2
import numpy as np

job = json.load(sys.stdin)
cv2.setNumThreads(1)
outlines = [np.array(points, np.float32).reshape(-1, 1, 2) for points in job["outlines"]]
extractor = cv2.createShapeContextDistanceExtractor()

start = time.perf_counter()
distances = [extractor.computeDistance(outlines[row], b) for row in job["rows"] for b in outlines]
ms = 1000 * (time.perf_counter() - start) / len(distances)
print(json.dumps({"version": cv2.__version__, "ms": ms, "distances": np.nan_to_num(distances, nan=1e30).tolist()}))
