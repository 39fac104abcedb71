"""From the API's results to HTML."""
