"""What the gateways remember about clients for a while: rates, sockets and repeated requests."""
