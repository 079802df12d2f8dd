"""The probe: it runs in the kernel, carries requests and holds the keep-alive."""
