"""The forms of the pages under /manage/."""
