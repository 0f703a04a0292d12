"""The API's front page, and who is asking."""

from django.http import HttpRequest
from django.urls import reverse
from pydantic import Field

from league.core.api.access import asker
from league.core.api.operations import Operations
from league.core.api.shapes import Shape

operations = Operations("The site")


class Account(Shape):
    username: str
    name: str


class FrontPage(Shape):
    you: Account | None = Field(description="Whose token or session this is. Null for a visitor.")
    leagues: str
    campaigns: str
    docs: str
    openapi: str
    tokens: str = Field(description="The page where tokens are made and revoked.")


@operations.read("/")
def front_page(request: HttpRequest) -> FrontPage:
    """Who you are, and where to go from here."""
    user = asker(request)
    return FrontPage(
        you=Account(username=user.username, name=str(user)) if user else None,
        leagues=reverse("api:leagues"),
        campaigns=reverse("api:campaigns"),
        docs=reverse("api:docs"),
        openapi=reverse("api:openapi-json"),
        tokens=reverse("tokens"),
    )
