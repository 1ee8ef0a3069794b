"""Why a tool gave no result. A server's own words never travel further than this package."""

from enum import StrEnum


class Fault(StrEnum):
    UNKNOWN = "there is no such tool"
    UNFIT = "the job is beyond what any tool takes"
    UNREACHABLE = "the tool's server could not be reached"
    MISSING = "the tool's server does not offer it"
    SLOW = "the tool did not answer in time"
    REFUSED = "the tool answered with an error"
    TOO_LONG = "the tool's answer was too long"
    NONSENSE = "the tool's answer made no sense"


class ToolFailed(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault)
        self.fault = fault
