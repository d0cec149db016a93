"""What copiers, phones and staplers do to a page of 200 dpi."""

import cv2
import numpy as np


def at_dpi(page, dpi):
    how = cv2.INTER_AREA if dpi < 200 else cv2.INTER_CUBIC
    return cv2.resize(page, None, fx=dpi / 200, fy=dpi / 200, interpolation=how)


def fed(page, degrees, scale=1.0):
    height, width = page.shape
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, scale)
    return cv2.GaussianBlur(cv2.warpAffine(page, turn, (width, height), borderValue=255), (0, 0), 0.6)


def black_and_white(page, threshold=185):
    return np.where(page > threshold, 255, 0).astype(np.uint8)


def torn(page, corner, size=600):
    """`corner` is 0 to 3, clockwise from the top left. The size that is usual here takes a code away too."""
    height, width = page.shape
    x, y = (0, width, width, 0)[corner], (0, 0, height, height)[corner]
    triangle = np.array([(x, y), (abs(x - size * 1.6), y), (x, abs(y - size * 0.3))], np.int32)
    return cv2.fillPoly(page.copy(), [triangle], 255)


def stapled(page):
    return cv2.line(page.copy(), (60, 125), (125, 60), 30, 7)


def photographed(page, seed, bend=8):
    """On a dark desk, in perspective, a little curled, lit from one side and with a shadow across it."""
    random = np.random.default_rng(seed)
    height, width = page.shape
    y, x = np.mgrid[:height, :width].astype(np.float32)
    page = cv2.remap(
        page,
        x + bend / 2 * np.sin(y / 600 + seed),
        y + bend * np.sin(x / 500 + seed),
        cv2.INTER_LINEAR,
        borderValue=255,
    )
    corners = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    seen = np.float32(random.uniform(-90, 90, (4, 2)) + np.array([(330, 260), (1770, 260), (1950, 2560), (150, 2560)]))
    photo = cv2.warpPerspective(page, cv2.getPerspectiveTransform(corners, seen), (2100, 2800), borderValue=70)
    light = np.linspace(0.62, 0.92, 210, dtype=np.float32) * np.ones((280, 1), np.float32)
    cv2.circle(light, (int(random.uniform(0, 210)), int(random.uniform(0, 280))), 70, 0.45, -1)
    light = cv2.resize(cv2.GaussianBlur(light, (0, 0), 4), (2100, 2800))
    noise = 3 * random.standard_normal(photo.shape, np.float32)
    return np.clip(cv2.GaussianBlur(photo, (0, 0), 0.8) * light + noise, 0, 255).astype(np.uint8)
