from django.contrib import admin

from league.core.admin.reading import Links, ReadOnlyAdmin
from league.core.models.writing import About, Article


@admin.register(About)
class AboutAdmin(ReadOnlyAdmin[About]):
    list_display = ["competition"]
    search_fields = ["competition__name", *About.LIMITS]

    def links(self, row: About) -> Links:
        return {"Change the About page": row.competition.url("edit-about")}


@admin.register(Article)
class ArticleAdmin(ReadOnlyAdmin[Article]):
    list_display = ["title", "competition", "posted_at", "is_pinned"]
    list_filter = ["competition"]
    search_fields = ["title", "text"]

    def links(self, row: Article) -> Links:
        return {"Change or remove it": row.url("edit-article")}
