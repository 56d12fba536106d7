"""The OpenAPI and AsyncAPI documents, and the page at /docs."""
