"""The repair layer: reads what a model meant, or nothing. It never guesses."""

from engine.council.replies.channels import final_text
from engine.council.replies.reading import Reading, read_reply

__all__ = ["Reading", "final_text", "read_reply"]
