"""Reports: a study's runs checked, summed up and drawn."""

from .runs import runs_frame
from .writing import write_report

__all__ = ["runs_frame", "write_report"]
