"""What students do and say: events, ratings, dismissals, bookmarks, quizzes and profiles."""
