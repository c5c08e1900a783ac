"""All that Connectary knows of English."""
