from django.urls import include, path

from league.dreadball.views import players, post_match

of_a_team = [
    path("players/", players.rename, name="rename-players"),
    path("players/<uuid:player>/", players.career, name="player"),
    path("post-match/", post_match.post_match, name="post-match"),
    path("post-match/ranking/", post_match.new_ranking, name="new-ranking"),
]

urlpatterns = [path("leagues/<slug:slug>/teams/<slug:team>/", include(of_a_team))]
