"""The lab: duels, leagues, playtests, balance searches and reviews. It needs no server."""
