"""Laying a scan over the page that was issued: roughly by its codes and corner marks, and then exactly by its print."""

from collections.abc import Sequence

import cv2
import numpy as np

from runner.scanning.codes import FoundCode
from runner.scanning.images import PT, Pixels, darkness, scaled, square
from runner.scanning.marks import MARK_SIDE, code_corners, mark_centres

_GRID = 32
"""In pixels, between the points at which the bending of the paper is worked out."""
_BEND_REACH = 45 * PT
"""How far from a piece of print its displacement has a say."""


def straighten(scan: Pixels, codes: Sequence[FoundCode], printed: Pixels) -> Pixels:
    """The scan's darkness, pixel for pixel over `printed`, which is that of the issued page."""
    dark = darkness(scan)
    size = printed.shape[::-1]
    to_scan = _by_marks(dark, codes, (size[0] / PT, size[1] / PT))
    half = cv2.GaussianBlur(scaled(printed, 0.5), (0, 0), 1)
    features = cv2.goodFeaturesToTrack(scaled(half, 0.5), 250, 0.02, 10).reshape(-1, 2) * 2
    for _ in range(3):
        straight = _warped(dark, to_scan, size)
        start, end = _tracked(half, cv2.GaussianBlur(scaled(straight, 0.5), (0, 0), 1), features)
        if len(start) < 12 or np.percentile(np.hypot(*(end - start).T), 90) < 1.3:
            return straight
        correction, _ = cv2.findHomography(start, end, cv2.RANSAC, 6)
        if correction is None or np.abs(_mapped(start, correction) - start).max() < 4:
            break
        to_scan = to_scan @ correction
    else:
        return _warped(dark, to_scan, size)
    return _unbent(dark, to_scan, size, start, end)


def _warped(dark: Pixels, to_scan: Pixels, size: Sequence[int]) -> Pixels:
    return cv2.warpPerspective(dark, to_scan, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)


def _mapped(points: Pixels, transform: Pixels) -> Pixels:
    return cv2.perspectiveTransform(points.reshape(-1, 1, 2).astype(np.float64), transform).reshape(points.shape)


def _by_marks(dark: Pixels, codes: Sequence[FoundCode], paper: tuple[float, float]) -> Pixels:
    """Each mark is looked for where the points known so far put it, the nearest first. A torn one is left out."""
    on_page = np.array([corner for code in codes for corner in code_corners(paper, code.place)]) * PT
    on_scan = np.array([corner for code in codes for corner in code.corners])
    scale = np.linalg.norm(on_scan[1] - on_scan[0]) / np.linalg.norm(on_page[1] - on_page[0])
    squares = _solid_squares(dark, float(MARK_SIDE * PT * scale))
    marks = list(np.array(mark_centres(paper)) * PT)
    while marks and len(squares):
        reaches = [np.linalg.norm(on_page - mark, axis=1).min() for mark in marks]
        mark = marks.pop(int(np.argmin(reaches)))
        misses = np.linalg.norm(squares - _mapped(mark, _fitted(on_page, on_scan)), axis=1)
        if misses.min() < 0.22 * min(reaches) * scale:
            on_page, on_scan = np.vstack([on_page, mark]), np.vstack([on_scan, squares[misses.argmin()]])
    return _fitted(on_page, on_scan)


def _fitted(on_page: Pixels, on_scan: Pixels) -> Pixels:
    """Perspective is only fitted to points that span the page, since a small error would grow across it."""
    if cv2.contourArea(cv2.convexHull(on_page.astype(np.float32))) > 100_000 * PT**2:
        return np.asarray(cv2.findHomography(on_page - 0.5, on_scan - 0.5)[0])
    affine = np.linalg.lstsq(np.c_[on_page, np.ones(len(on_page))], on_scan, rcond=None)[0]
    return np.vstack([affine.T, [0, 0, 1]])


def _solid_squares(dark: Pixels, side: float) -> Pixels:
    """The centres of the blots that could be corner marks: of about their size, square, and standing alone."""
    solid = cv2.morphologyEx((scaled(dark, 0.5) > 110).astype(np.uint8), cv2.MORPH_OPEN, square(3))
    centres = []
    for outline in cv2.findContours(solid, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        (x, y), sides, _ = cv2.minAreaRect(outline)
        if 0.28 * side < min(sides) <= max(sides) < min(0.75 * side, 1.5 * min(sides)):
            reach = round(max(sides))
            around = solid[max(int(y) - reach, 0) : int(y) + reach + 1, max(int(x) - reach, 0) : int(x) + reach + 1]
            area = cv2.contourArea(outline)
            if area > 0.82 * sides[0] * sides[1] and solid[int(y), int(x)] and around.sum() < 1.8 * area:
                centres.append((2 * x + 1, 2 * y + 1))
    return np.array(centres)


def _tracked(printed: Pixels, straight: Pixels, features: Pixels) -> tuple[Pixels, Pixels]:
    """Where corners of the print are on the two pages, which are given at half size. Handwriting misleads a few."""
    found, status, _ = cv2.calcOpticalFlowPyrLK(printed, straight, features, features.copy(), winSize=(21, 21))
    start, end = features[status.ravel() == 1], found[status.ravel() == 1]
    one, other = _patches(printed, start), _patches(straight, end)
    alike = (one * other).sum(axis=1) > 0.75 * np.sqrt((one * one).sum(axis=1) * (other * other).sum(axis=1))
    return 2 * start[alike] + 0.5, 2 * end[alike] + 0.5


def _patches(image: Pixels, points: Pixels) -> Pixels:
    """For each point a row of the pixels around it, less their mean, so that two rows can be correlated."""
    patches = [cv2.getRectSubPix(image, (21, 21), point) for point in points.tolist()]
    rows = np.array(patches, np.float32).reshape(-1, 21 * 21)
    return np.asarray(rows - rows.mean(axis=1, keepdims=True))


def _unbent(dark: Pixels, to_scan: Pixels, size: Sequence[int], start: Pixels, end: Pixels) -> Pixels:
    """For paper that did not lie flat: each part of the page is moved as the print around it was."""
    moves = end - start
    trust = np.ones(len(start))
    for _ in range(3):
        misses = np.linalg.norm(_smoothed(start, start, moves, trust) - moves, axis=1)
        trust = 1 / (1 + misses**4)
    columns, rows = -(-size[0] // _GRID) + 2, -(-size[1] // _GRID) + 2
    grid = (np.stack(np.meshgrid(np.arange(columns), np.arange(rows)), axis=-1) - 0.5) * _GRID - 0.5
    moved = grid + _smoothed(grid.reshape(-1, 2), start, moves, trust).reshape(grid.shape)
    sources = cv2.split(_mapped(moved, to_scan).astype(np.float32))
    xs, ys = (cv2.resize(each, None, fx=_GRID, fy=_GRID) for each in sources)
    return cv2.remap(dark, xs, ys, cv2.INTER_LINEAR)[_GRID : _GRID + size[1], _GRID : _GRID + size[0]].copy()


def _smoothed(at: Pixels, known: Pixels, moves: Pixels, trust: Pixels) -> Pixels:
    """Kernel ridge regression of the moves that are known. NumPy's own algebra would start a thread on each core."""

    def kernel(points: Pixels) -> Pixels:
        squared = (points[:, :1] - known[:, 0]) ** 2 + (points[:, 1:] - known[:, 1]) ** 2
        return np.asarray(1 / (1 + squared / (3 * _BEND_REACH) ** 2))

    system = (kernel(known) + np.diag(0.05 / trust)).astype(np.float64)
    weights = cv2.solve(system, moves.astype(np.float64), flags=cv2.DECOMP_CHOLESKY)[1]
    return np.asarray(np.einsum("ij,jk->ik", kernel(at.astype(np.float32)), weights.astype(np.float32)))
