"""Every page under /manage/, and the changes that admins make to accounts."""
