"""The mails that somebody asked for: to confirm an address, or to reset a password.

A link's token is made as its mail is sent, so it is stored nowhere. Which account a reset is for
is found out here too, so that the request's answer cannot tell whether there is one.
"""

from collections.abc import Sequence

from stoneage.database import accounts, mail_links, notice_settings
from stoneage.database.accounts import Account
from stoneage.database.mail_links import Purpose
from stoneage.history.ids import AccountId
from stoneage.notices import smtp, words
from stoneage.notices.channel import Done, Failed, Outcome
from stoneage.notices.words import Item
from stoneage.runtime.context import Context, now_ms

# A reset's token is in the fragment, which a browser sends to no server or proxy.
_LINKS = {"confirm": "v1/mail/confirm?token=", "reset": "reset-password#token="}


class Letters:
    at_once = 4

    def __init__(self, context: Context) -> None:
        self._context = context

    async def send(self, recipient: str, items: Sequence[Item]) -> Outcome:
        """A box has one letter. Its `title` is the address to confirm, or whose reset it is."""
        read, letter = self._context.database.read, items[0].notice
        purpose: Purpose = "confirm" if letter.kind == "confirm" else "reset"
        if purpose == "confirm":
            found = [await read(accounts.by_id, AccountId(letter.about))]
        elif "@" in letter.title:
            ids = await read(notice_settings.accounts_at, letter.title)
            found = [await read(accounts.by_id, each) for each in ids]
        else:
            found = [await read(accounts.by_name, letter.title)]
        outcome: Outcome = Done(sent=False)
        for account in filter(None, found):
            outcome = await self._send_link(account, purpose, letter.title)
            if isinstance(outcome, Failed):
                break
        return outcome

    async def _send_link(self, account: Account, purpose: Purpose, asked_for: str) -> Outcome:
        database, settings = self._context.database, self._context.settings
        chosen = await database.read(notice_settings.of, account.id)
        if purpose == "confirm":
            to = asked_for if asked_for == chosen.pending_address else None
        else:
            # An account that signs in elsewhere gets no password this way.
            to = chosen.address if account.password_hash and not account.banned else None
        if to is None:
            return Done(sent=False)
        if (base := await smtp.base_of_links(self._context)) is None:
            return smtp.NO_LINKS
        token = await database.write(mail_links.issue, account.id, purpose, to, now_ms())
        if token is None:
            return Done(sent=False)
        link = f"{base}/{_LINKS[purpose]}{token}"
        subject = f"Stone Age: {words.say(chosen.language, f'{purpose} title')}"
        text = words.say(chosen.language, purpose, name=account.name, link=link)
        mail = smtp.compose(smtp.from_address(settings), to, subject, text)
        if isinstance(outcome := await smtp.send(settings, to, mail), Failed):
            await database.write(mail_links.revoke, token)
        return outcome


def create(context: Context) -> Letters:
    return Letters(context)
