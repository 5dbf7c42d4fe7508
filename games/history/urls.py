from django.urls import path

from games.history.views import account, games, lists

urlpatterns = [
    path("history/", lists.history, name="history"),
    path("history/leaderboard/", lists.leaderboard, name="leaderboard"),
    path("history/plants/", lists.plant_prices, name="plant_prices"),
    path("history/upload/", games.upload, name="upload"),
    path("games/<slug:code>/replay/", games.replay, name="replay"),
    path("games/<slug:code>/play-on/", games.play_on, name="play_on"),
    path("games/<slug:code>/result/", games.result, name="result"),
    path("games/<slug:code>/record/", games.download, name="download"),
    path("accounts/data/", account.your_data, name="your_data"),
    path("accounts/data/export/", account.export, name="export"),
]
