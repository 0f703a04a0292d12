from league.dreadball.api import auctions, content, matches, odds, teams

ALL = [module.operations for module in (teams, matches, auctions, content, odds)]
