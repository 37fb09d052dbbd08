// Replaces the theme's 1.5 MB of icons as script. Its stylesheet has the same icons as a font.
