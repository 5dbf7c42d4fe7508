{% load static %}// Shows what the site pushes, and opens the game on a tap.
self.addEventListener("push", (event) => {
  const { title, body, url } = event.data.json();
  const options = { body, icon: "{% static 'icons/192.png' %}", tag: url, renotify: true, data: url };
  event.waitUntil(self.registration.showNotification(title, options));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(self.clients.openWindow(event.notification.data));
});
