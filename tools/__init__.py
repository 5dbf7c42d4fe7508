"""Development commands; `./run` starts them. The site imports none of this."""
