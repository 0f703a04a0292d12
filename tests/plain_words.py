"""Words that no page may use, because a newcomer would not know them or because they are wrong."""

import re
from html import unescape

from django.utils.html import strip_tags

COUNTED = "cards|dice|points|teams|armies|players|matches|battles|rounds|turns|places|Grunts|units|goals"
ANYWHERE = re.compile(
    r"\b(?:[Ff]ounds|[Ff]ounded|[Ff]ounding|[Ff]ound (?:an?|your|my|their) (?:own|team|army)|[Dd]esk|Organise"
    r"|[Ss]ecret (?:maximum|bid)s?|Made up|fixes|[Hh](?:e|is|im|imself))\b"
    rf"|(?<![\w.,/–-])(?<!of )(?<![Rr]ound )(?<![Tt]urn )1 (?:more |[Cc]oaching |Battle )?(?i:{COUNTED})\b"
)
# DreadBall's expansions are called seasons, and its tables give league points wherever it is played.
# A word in quotation marks is one to type into a sheet.
IN_AN_EVENT = re.compile(r"(?<!“)\b(?:[Ss]eason(?! \d)|[Ll]eague(?! point))\b")
ENDS_OF_LINES = re.compile(r"</(?:p|h\d|li|t[dh]|d[dt]|a|label|button|option|div|small|title)>")


def unplain(html, *, is_event=False):
    """Each such word in a page's text, with a little of what is around it."""
    text = unescape(strip_tags(ENDS_OF_LINES.sub("\n", html)))
    return {
        " ".join(text[max(0, each.start() - 40) : each.end() + 20].split())
        for words in ([ANYWHERE, IN_AN_EVENT] if is_event else [ANYWHERE])
        for each in words.finditer(text)
    }
