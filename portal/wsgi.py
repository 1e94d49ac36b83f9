import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")
application = get_wsgi_application()
reverse("home")  # Imports every view now, so that the first request does not wait for it.
# Collections then skip Django itself, and seldom interrupt a request.
gc.freeze()
gc.set_threshold(20_000)
