"""Options for German, French and Spanish: stock → agreement → ranking → gate."""
