"""The configuration of a Jupyter server whose kernels are behind the gateway."""

from jupyter_server.gateway.connections import GatewayWebSocketConnection

# JupyterLab connects twice under one session id, as it settles on a protocol. If the
# kernel is still starting, Enterprise Gateway 3.3 then waits for ever for the first
# connection to close (ZMQChannelsHandler._register_session).
GatewayWebSocketConnection.session_id = None
