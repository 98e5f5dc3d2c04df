window.Telegram?.WebApp.ready();
