"""The one way in which text is cut. Discord's limits are its front end's business, and the web has none."""

import re


def shortened(text: str, limit: int) -> str:
    """Cut after a word, with an ellipsis. An endless word gives way first."""
    if len(text) > limit:
        text = re.sub(r"(\S{40})\S{200,}", r"\1…", text)
    if len(text) <= limit:
        return text
    end = max(text.rfind(space, 0, limit) for space in " \n")
    return text[: end if end > limit // 2 else limit - 1].rstrip(" \n\xa0\u202f,;:·→…") + "…"
