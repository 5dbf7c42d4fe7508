import datetime

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.game


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Heartbeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.SlugField(
                        default=games.models.game.new_code, editable=False, unique=True, verbose_name="code"
                    ),
                ),
                ("name", models.CharField(max_length=60, verbose_name="name")),
                ("kind", models.CharField(default="powergrid", max_length=32, verbose_name="game")),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "open"),
                            ("running", "running"),
                            ("finished", "finished"),
                            ("cancelled", "cancelled"),
                            ("expired", "expired"),
                        ],
                        default="open",
                        max_length=16,
                        verbose_name="status",
                    ),
                ),
                ("public", models.BooleanField(default=True, verbose_name="public")),
                ("rated", models.BooleanField(default=False, verbose_name="rated")),
                ("imported", models.BooleanField(default=False, verbose_name="imported")),
                (
                    "invitation_token",
                    models.SlugField(default=games.models.game.new_token, editable=False, unique=True),
                ),
                ("seats", models.PositiveSmallIntegerField(verbose_name="seats")),
                ("board", models.CharField(max_length=32, verbose_name="board")),
                ("edition", models.CharField(max_length=32, verbose_name="edition")),
                ("options", models.JSONField(default=dict, verbose_name="options")),
                ("regions", models.JSONField(default=list, verbose_name="chosen regions")),
                ("revision", models.PositiveSmallIntegerField(verbose_name="rules revision")),
                ("turn_time", models.DurationField(null=True, verbose_name="time per turn")),
                (
                    "rests_at_weekends",
                    models.BooleanField(default=False, verbose_name="the clock stops at weekends"),
                ),
                ("quick_auctions", models.BooleanField(default=False, verbose_name="quick auctions")),
                (
                    "min_reliability",
                    models.PositiveSmallIntegerField(default=0, verbose_name="reliability asked for"),
                ),
                ("paused_at", models.DateTimeField(null=True, verbose_name="paused")),
                ("setup", models.JSONField(null=True, verbose_name="set-up")),
                ("state", models.JSONField(null=True, verbose_name="state")),
                ("state_format", models.PositiveSmallIntegerField(null=True)),
                ("round", models.PositiveIntegerField(default=0, verbose_name="round")),
                ("phase", models.CharField(blank=True, max_length=32, verbose_name="phase")),
                ("move_count", models.PositiveIntegerField(default=0, verbose_name="moves")),
                ("version", models.PositiveIntegerField(default=0)),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
                ),
                ("started_at", models.DateTimeField(null=True, verbose_name="started")),
                (
                    "changed_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="changed"),
                ),
                ("ended_at", models.DateTimeField(null=True, verbose_name="ended")),
                ("expires_at", models.DateTimeField(db_index=True, null=True, verbose_name="expires")),
                ("bot_due_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "host",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="hosted",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="host",
                    ),
                ),
                (
                    "rematch",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.game",
                        verbose_name="rematch",
                    ),
                ),
            ],
            options={
                "verbose_name": "game",
                "verbose_name_plural": "games",
            },
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("declined", models.BooleanField(default=False, verbose_name="declined")),
                ("barred", models.BooleanField(default=False, verbose_name="removed by the host")),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="created"),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to="games.game",
                    ),
                ),
                (
                    "sender",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="invitations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField(verbose_name="seat")),
                (
                    "colour",
                    models.CharField(
                        choices=[
                            ("red", "Red circle"),
                            ("blue", "Blue square"),
                            ("green", "Green triangle"),
                            ("purple", "Purple diamond"),
                            ("orange", "Orange cross"),
                            ("black", "Black star"),
                        ],
                        max_length=16,
                        verbose_name="colour",
                    ),
                ),
                ("bot", models.CharField(blank=True, max_length=16, verbose_name="bot")),
                (
                    "alias",
                    models.CharField(blank=True, max_length=150, verbose_name="name without an account"),
                ),
                ("decision", models.PositiveIntegerField(default=0)),
                ("last_move", models.PositiveIntegerField(default=0)),
                ("waiting_since", models.DateTimeField(null=True, verbose_name="waited for since")),
                ("score", models.PositiveSmallIntegerField(default=0, verbose_name="score")),
                ("place", models.PositiveSmallIntegerField(null=True, verbose_name="place")),
                ("rank", models.PositiveSmallIntegerField(null=True, verbose_name="counted place")),
                ("deadline", models.DateTimeField(null=True, verbose_name="deadline")),
                ("alarm_at", models.DateTimeField(db_index=True, null=True)),
                (
                    "stage",
                    models.PositiveSmallIntegerField(
                        choices=[(0, "Running"), (1, "Reminded"), (2, "Warning Unsent"), (3, "Warned")],
                        default=0,
                    ),
                ),
                ("strikes", models.PositiveSmallIntegerField(default=0, verbose_name="timeouts in a row")),
                (
                    "absence",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("timed_out", "missed three turns"),
                            ("resigned", "resigned"),
                            ("replaced", "replaced by staff"),
                        ],
                        max_length=16,
                        verbose_name="why a bot plays",
                    ),
                ),
                ("votes_to_end", models.BooleanField(default=False, verbose_name="votes to end the game")),
                ("turns", models.PositiveIntegerField(default=0, verbose_name="turns made")),
                ("timeouts", models.PositiveIntegerField(default=0, verbose_name="turns missed")),
                ("time_taken", models.DurationField(default=datetime.timedelta, verbose_name="time taken")),
                ("orders", models.JSONField(default=dict)),
                ("problem", models.JSONField(null=True)),
                ("reveals_cash", models.BooleanField(default=False)),
                ("note", models.TextField(blank=True)),
                ("chat_seen", models.PositiveBigIntegerField(default=0)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="players",
                        to="games.game",
                        verbose_name="game",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="players",
                        to=settings.AUTH_USER_MODEL,
                        verbose_name="user",
                    ),
                ),
            ],
            options={
                "verbose_name": "player",
                "verbose_name_plural": "players",
                "ordering": ["seat"],
            },
        ),
        migrations.CreateModel(
            name="Plant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("card", models.CharField(max_length=32, verbose_name="plant")),
                ("price", models.PositiveIntegerField(verbose_name="price")),
                ("round", models.PositiveIntegerField(verbose_name="bought in round")),
                ("by_bot", models.BooleanField(verbose_name="bought by a bot, or in a record")),
                ("scrapped_round", models.PositiveIntegerField(null=True, verbose_name="scrapped in round")),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="plants",
                        to="games.game",
                        verbose_name="game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="plants",
                        to="games.player",
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "plant",
                "verbose_name_plural": "plants",
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField(verbose_name="number")),
                ("round", models.PositiveIntegerField(verbose_name="round")),
                (
                    "by",
                    models.CharField(
                        choices=[
                            ("person", "in person"),
                            ("bot", "by a bot"),
                            ("order", "by a standing order"),
                            ("forced", "as the only legal move"),
                            ("record", "in the game that this one was taken from"),
                            ("timeout", "by a bot, at a timeout"),
                        ],
                        max_length=16,
                        verbose_name="made",
                    ),
                ),
                ("data", models.JSONField(verbose_name="move")),
                ("events", models.JSONField(verbose_name="events")),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="time")),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="games.game",
                        verbose_name="game",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moves",
                        to="games.player",
                        verbose_name="player",
                    ),
                ),
            ],
            options={
                "verbose_name": "move",
                "verbose_name_plural": "moves",
                "ordering": ["number"],
            },
        ),
        migrations.CreateModel(
            name="Incident",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("timeout", "%(name)s ran out of time, so a bot made that move"),
                            ("timed_out", "%(name)s has missed three turns, and a bot keeps the seat"),
                            ("resigned", "%(name)s resigned, and a bot keeps the seat"),
                            ("returned", "%(name)s is back"),
                            ("voted", "%(name)s voted to end the game"),
                            ("unvoted", "%(name)s withdrew the vote to end the game"),
                            ("voted_end", "The table has voted to end the game"),
                            ("deserted", "The game is closed, since no people are left"),
                            ("record_ends", "The record ends here"),
                            ("paused", "Staff paused the clock"),
                            ("resumed", "Staff started the clock again"),
                            ("extended", "Staff added %(hours)s h to the clock"),
                            ("replaced", "Staff gave the seat of %(name)s to a bot"),
                            ("seated", "Staff gave a seat to %(name)s"),
                            ("cancelled", "Staff cancelled the game"),
                        ],
                        max_length=16,
                    ),
                ),
                ("values", models.JSONField(default=dict)),
                ("after_move", models.PositiveIntegerField()),
                ("round", models.PositiveIntegerField()),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="incidents", to="games.game"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.player",
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="Tenure",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("bot", models.CharField(blank=True, max_length=16, verbose_name="bot")),
                ("after_move", models.PositiveIntegerField(verbose_name="after move")),
                ("began_at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="began")),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tenures", to="games.player"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="tenures",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["status", "public", "-changed_at"], name="games_game_status_235fc0_idx"
            ),
        ),
        migrations.AddConstraint(
            model_name="invitation",
            constraint=models.UniqueConstraint(fields=("game", "user"), name="one_invitation_per_user"),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["user", "waiting_since"], name="games_playe_user_id_7c0515_idx"),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(fields=("game", "seat"), name="one_player_per_seat"),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(fields=("game", "colour"), name="one_player_per_colour"),
        ),
        migrations.AddConstraint(
            model_name="player",
            constraint=models.UniqueConstraint(fields=("game", "user"), name="one_player_per_user"),
        ),
        migrations.AddConstraint(
            model_name="move",
            constraint=models.UniqueConstraint(fields=("game", "number"), name="one_move_per_number"),
        ),
    ]
