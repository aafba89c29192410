"""Programs that measure the product and write parts of its manual."""
