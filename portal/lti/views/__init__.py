"""The views through which a platform launches Ergo, and a teacher places an object there."""
