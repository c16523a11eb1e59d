package concurrent

import (
	"context"
	"sync"
	"time"
)

// Group owns goroutines, and the groups that are made from it.
type Group struct {
	life    context.Context
	end     context.CancelFunc
	running *running
}

// running counts the goroutines of a group and of all its children.
type running struct {
	mu    sync.Mutex
	count int
	idle  Signal
}

func (r *running) add(delta int) (count int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.count += delta
	return r.count
}

// NewGroup returns a group that lasts until End.
func NewGroup() *Group { return newGroup(context.Background(), &running{}) }

// Child returns a group that ends with this one at the latest.
func (g *Group) Child() *Group { return newGroup(g.life, g.running) }

func newGroup(parent context.Context, all *running) *Group {
	life, end := context.WithCancel(parent)
	return &Group{life, end, all}
}

// Go runs a task, which must return soon after its context is done.
func (g *Group) Go(task func(ctx context.Context)) {
	g.running.add(1)
	go func() {
		defer g.running.idle.Wake()
		defer g.running.add(-1)
		task(g.life)
	}()
}

// Context is done once the group has ended.
func (g *Group) Context() context.Context { return g.life }

// End tells the group's tasks to return.
func (g *Group) End() { g.end() }

// Wait reports whether the tasks of the whole family of groups ended in time.
func (g *Group) Wait(limit time.Duration) bool {
	return g.running.idle.Await(context.Background(), limit, func() bool { return g.running.add(0) == 0 })
}
