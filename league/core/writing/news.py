"""The organisers' news. It changes no figure, so it can follow the end of a season."""

from django.utils import timezone
from django.utils.text import Truncator

from league.core.discord import outbox
from league.core.discord.markdown import messages
from league.core.game.news import Story
from league.core.journal.action import action, even_after_the_end
from league.core.journal.write import Write
from league.core.models import Webhook
from league.core.models.writing import Article
from league.core.text import clean_name, clean_note
from league.core.writing.markdown import as_lines
from rules.refusal import Refusal

MOST_ARTICLES, MOST_PINNED = 500, 3
# In characters. A channel is no place for an essay.
MOST_IN_CHAT = 1500


@action("post_news")
@even_after_the_end
def post_news(write: Write, *, title: str, text: str, is_pinned: bool = False) -> None:
    write.require_organiser()
    competition = write.competition
    if competition.articles.count() >= MOST_ARTICLES:
        raise Refusal(f"There can be {MOST_ARTICLES} items of news at most. Remove an old one first.")
    article = Article(competition=competition, place=competition.version + 1)
    _save(article, title, text, is_pinned)
    write.record(f"Posted{' and pinned' * is_pinned} the news “{article}”.")
    if webhook := Webhook.objects.filter(competition=competition).first():
        outbox.queue(webhook, _story(article))


@action("change_news")
@even_after_the_end
def change_news(write: Write, *, article: Article, title: str, text: str, is_pinned: bool) -> None:
    """A channel that has been told is not told again, but one that is still to be told hears this."""
    write.require_organiser()
    was, was_pinned, story = (article.title, article.text), article.is_pinned, _story(article)
    _save(article, title, text, is_pinned)
    if was != (article.title, article.text):
        article.edited_at = timezone.now()
        article.save(update_fields=["edited_at"])
        renamed = f", which was “{was[0]}”" if was[0] != article.title else ""
        write.record(f"Changed the news “{article}”{renamed}.")
        if webhook := _recall(write, story):
            outbox.queue(webhook, _story(article))
    if is_pinned != was_pinned:
        write.record(f"{'Pinned' if is_pinned else 'Unpinned'} the news “{article}”.")


@action("pin_news")
@even_after_the_end
def pin_news(write: Write, *, article: Article, is_pinned: bool) -> None:
    write.require_organiser()
    if is_pinned != article.is_pinned:
        _save(article, article.title, article.text, is_pinned)
        write.record(f"{'Pinned' if is_pinned else 'Unpinned'} the news “{article}”.")


@action("remove_news")
@even_after_the_end
def remove_news(write: Write, *, article: Article) -> None:
    write.require_organiser()
    _recall(write, _story(article))
    write.record(f"Removed the news “{article}”.")
    article.delete()


def _save(article: Article, title: str, text: str, is_pinned: bool) -> None:
    pinned = article.competition.articles.filter(is_pinned=True)
    if is_pinned and not article.is_pinned and pinned.count() >= MOST_PINNED:
        raise Refusal(f"Only {MOST_PINNED} items of news can be pinned at once. Unpin one first.")
    article.title, article.is_pinned = clean_name(title, "The headline"), is_pinned
    article.text = clean_note(text, "The news", optional=True)
    article.save()


def _story(article: Article) -> Story:
    whole = "\n".join(as_lines(article.text))
    lines = Truncator(whole).chars(MOST_IN_CHAT, truncate="…\nThe rest is on the News page.").splitlines()
    return Story(f"News: {article}", lines, article.get_absolute_url())


def _recall(write: Write, story: Story) -> Webhook | None:
    """Takes it out of the outbox, and gives the webhook if it was still there."""
    webhook = Webhook.objects.filter(competition=write.competition).first()
    return webhook if webhook and webhook.posts.filter(content__in=messages(story)).delete()[0] else None
