import { type ComponentType, lazy, Suspense } from "react";
import { createBrowserRouter, Navigate, type RouteObject } from "react-router";
import { atLeast, type Role, useMe } from "./api";
import { LinkPage } from "./auth/LinkPage";
import { LoginPage } from "./auth/LoginPage";
import { SetupPage } from "./auth/SetupPage";
import { Crash, Forbidden, NotFound } from "./shell/deadEnds";
import { Gate } from "./shell/Gate";
import { PageSkeleton } from "./ui";

function area(path: string, role: Role, load: () => Promise<{ default: ComponentType }>): RouteObject {
  const Screens = lazy(load);
  function Area() {
    if (!atLeast(useMe(), role)) return <Forbidden />;
    return (
      <Suspense fallback={<PageSkeleton />}>
        <Screens />
      </Suspense>
    );
  }
  return { path, Component: Area, ErrorBoundary: Crash };
}

export const router = createBrowserRouter([
  {
    ErrorBoundary: Crash,
    children: [
      { path: "login", Component: LoginPage },
      { path: "setup", Component: SetupPage },
      { path: "link", Component: LinkPage },
      {
        Component: Gate,
        children: [
          { index: true, element: <Navigate to="/desk" replace /> },
          area("desk/*", "attendant", () => import("./desk")),
          area("live", "supervisor", () => import("./supervision")),
          area("campaigns/*", "supervisor", () => import("./campaigns")),
          area("templates/*", "supervisor", () => import("./templates")),
          area("contacts/*", "supervisor", () => import("./contacts")),
          area("notices", "supervisor", () => import("./notices")),
          area("studio/*", "admin", () => import("./studio")),
          area("reports/*", "supervisor", () => import("./reports")),
          area("ai/*", "supervisor", () => import("./ai")),
          area("system/*", "admin", () => import("./system")),
          area("settings/*", "supervisor", () => import("./settings")),
          area("account", "attendant", () => import("./account")),
          { path: "*", Component: NotFound },
        ],
      },
    ],
  },
]);
