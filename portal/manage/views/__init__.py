"""The pages under /manage/."""
