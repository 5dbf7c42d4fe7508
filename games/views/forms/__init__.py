"""The forms that the views parse."""
