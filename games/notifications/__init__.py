"""The outbox: notices that wait to be sent. `games.sending` sends them."""
