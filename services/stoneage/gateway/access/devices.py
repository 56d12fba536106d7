"""A few words by which a person knows a session in their list. No more of the header is kept."""

# The first that fits counts, since each browser also names those that it descends from.
_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser/": "Samsung Internet",
    "Firefox/": "Firefox",
    "FxiOS/": "Firefox",
    "Chrome/": "Chrome",
    "CriOS/": "Chrome",
    "Safari/": "Safari",
}
_SYSTEMS = {
    "Android": "Android",
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Windows": "Windows",
    "CrOS": "ChromeOS",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


def device_of(user_agent: str) -> str:
    """Such as "Firefox, Android". Empty for a program."""
    found = (
        next((name for sign, name in names.items() if sign in user_agent), None)
        for names in (_BROWSERS, _SYSTEMS)
    )
    return ", ".join(filter(None, found))
