"""Six experiments on how a council's minds behave. Each module's `design` gives a Study."""

from engine.studies.minds.findings import Findings, Row
from engine.studies.minds.lab import Lab, Study, conduct

__all__ = ["Findings", "Lab", "Row", "Study", "conduct"]
