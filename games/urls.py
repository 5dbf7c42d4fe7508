from django.urls import include, path

from games.views import home, lobby, table

at_a_game = [
    path("", table.game, name="game"),
    path("move/", table.move, name="move"),
    path("log/", table.log, name="log"),
    path("aids/<slug:name>/", table.sheet, name="sheet"),
    path("join/", lobby.join, name="join"),
    path("leave/", lobby.leave, name="leave"),
    path("remove/", lobby.remove, name="remove"),
    path("add-bot/", lobby.add_bot, name="add_bot"),
    path("invite/", lobby.invite, name="invite"),
    path("start/", lobby.start, name="start"),
    path("cancel/", lobby.cancel, name="cancel"),
]
urlpatterns = [
    path("", home.home, name="home"),
    path("games/", home.find, name="find"),
    path("games/new/", lobby.new_game, name="new_game"),
    path("games/practice/", lobby.practice, name="practice"),
    path("games/<slug:code>/", include(at_a_game)),
    path("invitations/<slug:token>/", lobby.invitation, name="invitation"),
]
