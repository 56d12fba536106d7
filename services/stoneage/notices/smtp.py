"""Writing a mail, and handing it to the host's mail server."""

import asyncio
import ssl
from collections.abc import Mapping
from email.message import EmailMessage
from email.policy import SMTP
from email.utils import formatdate, make_msgid, parseaddr
from functools import cache
from urllib.parse import urlsplit

import aiosmtplib

from stoneage.config import mail
from stoneage.config.settings import Settings
from stoneage.notices.channel import Done, Failed
from stoneage.runtime.context import Context
from stoneage.store.notices import link_base

ATTEMPT_SECONDS = 20
GOODBYE_SECONDS = 2

NO_LINKS = Failed("STONEAGE_PUBLIC_URL is not set, and no gateway has said where it listens")

_POLICY = SMTP.clone(cte_type="7bit")


async def base_of_links(context: Context) -> str | None:
    return context.settings.public_url or await link_base.read(context.redis)


def from_address(settings: Settings) -> str:
    host = urlsplit(settings.public_url or "").hostname or ":"
    return settings.mail_from or mail.sender(f"stoneage@{'localhost' if ':' in host else host}")


def compose(
    sender: str, to: str, subject: str, text: str, links: Mapping[str, str] | None = None
) -> bytes:
    """`links` are headers in ASCII that must stay on one line, however long."""
    message = EmailMessage(_POLICY)
    message["From"], message["To"], message["Subject"] = sender, to, subject
    message["Date"] = formatdate(usegmt=True)
    message["Message-ID"] = make_msgid(domain=parseaddr(sender)[1].rpartition("@")[2])
    message["Auto-Submitted"] = "auto-generated"
    # Text in ASCII goes as it is, which keeps its links whole for the simplest of readers.
    message.set_content(text, cte="7bit" if text.isascii() else "quoted-printable")
    unfolded = "".join(f"{name}: {value}\r\n" for name, value in (links or {}).items())
    return unfolded.encode("ascii") + message.as_bytes()


async def send(settings: Settings, to: str, message: bytes) -> Done | Failed:
    if settings.smtp_url is None:
        return Failed("STONEAGE_SMTP_URL is not set for the notices service")
    server = mail.MailServer.parse(settings.smtp_url.get_secret_value())
    sender = parseaddr(from_address(settings))[1]
    client = aiosmtplib.SMTP(
        hostname=server.host,
        port=server.port,
        username=server.user,
        password=server.password,
        use_tls=server.tls,
        start_tls=server.starttls,
        tls_context=await asyncio.to_thread(_trust),
        local_hostname=sender.rpartition("@")[2],
    )
    taken = False
    try:
        async with asyncio.timeout(ATTEMPT_SECONDS):
            await client.connect()
            await client.sendmail(sender, [to], message)
        taken = True
        await client.quit(timeout=GOODBYE_SECONDS)
    except (aiosmtplib.SMTPException, OSError) as error:
        if not taken:
            return _failure(error)
    finally:
        client.close()
    return Done()


@cache
def _trust() -> ssl.SSLContext:
    return ssl.create_default_context()


def _failure(error: Exception) -> Failed:
    """Only a refusal of this recipient or this mail is final. The host may mend anything else."""
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return Failed("the mail server's certificate is not trusted")
    match error:
        case aiosmtplib.SMTPRecipientsRefused(recipients=[refusal, *_]):
            # 530 asks for a login.
            return Failed(f"SMTP {refusal.code} for the recipient", refusal.code > 530)
        case aiosmtplib.SMTPAuthenticationError():
            return Failed(f"SMTP {error.code} for the login")
        case aiosmtplib.SMTPDataError():
            return Failed(f"SMTP {error.code} for the mail", error.code >= 500)
        case aiosmtplib.SMTPResponseException():
            return Failed(f"SMTP {error.code}")
        case TimeoutError():
            return Failed(f"no answer in {ATTEMPT_SECONDS} s")
        case OSError():
            return Failed("no connection to the mail server")
    lacking = next((each for each in ("STARTTLS", "AUTH") if each in str(error)), None)
    return Failed(f"the mail server offers no {lacking}" if lacking else type(error).__name__)
