"""The game between model ships on a real table, where the players move and measure."""
