from django.apps import AppConfig


class RecommendationsConfig(AppConfig):
    name = "portal.recommendations"
    # Stored databases and backups name this app's tables and migrations by this label.
    label = "advice"
