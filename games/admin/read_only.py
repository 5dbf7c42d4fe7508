from typing import Any

from django.http import HttpRequest


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_manage_permission(self: Any, request: HttpRequest) -> bool:
        """For actions, which change rows through the site's own code."""
        return request.user.has_perm(f"{self.opts.app_label}.change_{self.opts.model_name}")
