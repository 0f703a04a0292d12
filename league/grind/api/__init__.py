from league.grind.api import matches, odds, steamjacks

ALL = [module.operations for module in (steamjacks, matches, odds)]
