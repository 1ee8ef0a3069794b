"""Everything that anyone may read: the channel's posts, and the cards for looking.

These are made from events and public views alone, so they cannot hold a secret.
"""

from bot.cards.posts.channel import post
from bot.cards.posts.help import TOPICS, help_card
from bot.cards.posts.looking import market_card, standings_card
from bot.cards.posts.telling import Telling
from bot.cards.posts.why import why_cards

__all__ = ["TOPICS", "Telling", "help_card", "market_card", "post", "standings_card", "why_cards"]
