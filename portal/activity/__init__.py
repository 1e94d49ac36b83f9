"""What students do with objects: open, play, rate, bookmark and dismiss them."""
