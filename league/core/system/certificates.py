"""What to say when Discord's or a mail server's certificate cannot be checked."""

import ssl

# That build of Python has no root certificates until this is run. Each connection reads them afresh.
ADVICE = (
    "On a Mac with Python from python.org, open Install Certificates.command, in Python’s folder in "
    "Applications. On any other computer, check its date and its root certificates."
)


def explained(error: Exception) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"The certificate could not be checked ({error.verify_message}). {ADVICE}"
    return str(error)
