from django.urls import include, path

from games.leagues.views import bracket, entering, hook, seasons

in_a_season = [
    path("", seasons.standings_page, name="season"),
    path("bracket/", bracket.page, name="season_bracket"),
    path("cross-table/", seasons.cross_table, name="season_cross_table"),
    path("games/", seasons.fixtures, name="season_games"),
    path("rulings/", seasons.rulings, name="season_rulings"),
    path("standings.csv", seasons.download, name="season_csv"),
    path("sign-up/", entering.sign_up, name="season_sign_up"),
    path("leave/", entering.leave, name="season_leave"),
    path("waiting-list/", entering.waiting_list, name="season_waiting_list"),
]
urlpatterns = [
    path("leagues/", seasons.leagues, name="leagues"),
    path("leagues/<slug:slug>/", seasons.standings_page, name="league"),
    path("leagues/<slug:slug>/webhook/", hook.league_hook, name="league_hook"),
    path("leagues/<slug:slug>/<int:number>/", include(in_a_season)),
    path("league-invitations/<slug:token>/", entering.invitation, name="league_invitation"),
    path("league-places/<slug:token>/", entering.place, name="league_place"),
]
