"""OpenAPI, AsyncAPI and the page that shows both, generated from the code."""
