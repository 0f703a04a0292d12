"""DreadBall, first edition: what happens between matches. Money is in mc."""
