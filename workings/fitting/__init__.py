"""Exact least-squares fits of a line, from data or from summary statistics."""

from workings.fitting.from_data import fit
from workings.fitting.from_summary import fit_summary
from workings.fitting.inference import Comparison, Interval, Prediction
from workings.fitting.line import Fit

__all__ = ["Comparison", "Fit", "Interval", "Prediction", "fit", "fit_summary"]
