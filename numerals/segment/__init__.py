"""Segmenters, one module a family, behind one interface."""

from numerals.segment.base import Example, Segmenter, SupervisedSegmenter, Word
from numerals.segment.registry import MODELS, segmenter

__all__ = ["MODELS", "Example", "Segmenter", "SupervisedSegmenter", "Word", "segmenter"]
