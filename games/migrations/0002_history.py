from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="imported",
            field=models.BooleanField(default=False, verbose_name="imported"),
        ),
        migrations.AddField(
            model_name="game",
            name="rated",
            field=models.BooleanField(default=False, verbose_name="rated"),
        ),
        migrations.AddField(
            model_name="player",
            name="rank",
            field=models.PositiveSmallIntegerField(null=True, verbose_name="counted place"),
        ),
        migrations.AlterField(
            model_name="incident",
            name="kind",
            field=models.CharField(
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
        migrations.AlterField(
            model_name="move",
            name="by",
            field=models.CharField(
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
        migrations.AlterField(
            model_name="plant",
            name="by_bot",
            field=models.BooleanField(verbose_name="bought by a bot, or in a record"),
        ),
    ]
