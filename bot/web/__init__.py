"""The second front end: each game's page in the browser. It is imported only with PANDEMIC_WEB_URL."""
