"""What an import did is in the archive, but not the means to undo it."""

from league.core.archive.parts import Part
from league.core.games import Game
from league.sheets.models import Import, Upload

Part(Game).leave_out(Import, Upload)
